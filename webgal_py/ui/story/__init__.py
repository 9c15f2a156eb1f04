"""What a story shows over the stage: text box, choices, intro, question and video."""
