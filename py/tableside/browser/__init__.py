"""The only code that touches the browser: events, the document, storage and the device."""
