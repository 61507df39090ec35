"""The web server: routes, sockets and pages over the rooms."""
