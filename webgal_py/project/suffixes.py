"""How the names of pictures and videos end. Decoders go by a file's content, never by these."""

BITMAPS = (".png", ".apng", ".webp", ".jpg", ".jpeg", ".gif", ".bmp", ".avif")
PICTURES = (*BITMAPS, ".svg")
VIDEOS = (".mp4", ".webm", ".mkv", ".mov")
