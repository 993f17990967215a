"""Live explorers: an event goes in, and a view comes out.

A `scene` says what to show at some settings. An `explorer` holds the scene and the settings, and
applies events. `live` turns its view into JSON, which the scripts in `page/` paint.
"""
