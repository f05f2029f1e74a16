"""This package carries DirectPlay's protocol over TCP and UDP sockets."""
