"""The formats, which say who plays next. Each implements `protocol.Format`."""
