"""How the names of pictures, videos and models end. Decoders go by a file's content."""

BITMAPS = (".png", ".apng", ".webp", ".jpg", ".jpeg", ".gif", ".bmp", ".avif")
PICTURES = (*BITMAPS, ".svg")
VIDEOS = (".mp4", ".webm", ".mkv", ".mov")
COMPOSITE_MODELS = (".jsonl", ".wmdl")
LIVE2D_MODELS = (".json", *COMPOSITE_MODELS)
MODELS = (*LIVE2D_MODELS, ".skel")
