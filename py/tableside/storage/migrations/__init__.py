"""Reads the earlier versions of the saved format. It is imported only when such data turns up."""
