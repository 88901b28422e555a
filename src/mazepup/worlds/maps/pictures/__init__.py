"""Read a maze from a picture. docs/map-pictures.md says how, and what is refused."""
