"""segno takes two escaping functions from `xml.sax`, which would load HTTP, email and sockets."""
