"""The pace and the counts that every engine's probe keeps to. Times are seconds."""

READING = 0.8  # how long a line stays before the next
MOVING = 4.0  # how long frames are counted
AFTER_ARRIVAL = 0.3  # how long frames are still watched once a new character shows
CROWD, CROWD_LINES = 8, 26
FACE_CHANGES = 6
POSES = ("first", "second")
SAVES = 4  # of each kind
SCENE_LINES = 1000  # where the parsed text is cut into scenes
SKIPPED_LINES = 5000
