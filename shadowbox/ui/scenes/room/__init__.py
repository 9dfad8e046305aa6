"""The scenes of a room: gathering, lobbies, the match and its results."""
