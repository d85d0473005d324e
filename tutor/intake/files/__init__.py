"""Each kind of file as cells, text or pictures. Nothing here knows of students or problems."""
