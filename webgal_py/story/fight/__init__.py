"""Where a fight meets the story. It is imported only when a scene has one."""
