"""What `import-psd`, `import-parts` and `split` share: names, guesses and the folder."""
