"""The two painters of a scene, matplotlib and the browser, and the files that they make."""
