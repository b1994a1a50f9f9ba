"""Cards as text: how they are written, and how what people type is read."""
