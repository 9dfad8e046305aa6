"""Drawing on the stage: shapes, text, art and camera pictures."""
