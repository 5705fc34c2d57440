"""Pictures of a trace: one scene, painted by matplotlib and by the browser."""
