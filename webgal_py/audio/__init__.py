"""Makes what is heard match the state: a soundtrack steers a mixer, which an output draws on."""
