"""Open JupyterLab on the start page, and keep the user's own settings."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from jupyterlab.labapp import LabApp
from jupyterlab_server.translation_utils import get_language_packs

# By default Jupyter drops an upload of over 10 MB without a word.
UPLOADS = {"websocket_max_message_size": 200_000_000}


def open_lab(course: Path, first_page: str, language: str, options: list[str]) -> None:
    start = course / first_page

    class CourseServer(ServerApp):
        def init_configurables(self) -> None:
            """The user's settings have been read by now, and nothing has used them yet."""
            root = Path(self.root_dir).resolve()
            has_own_root = {"root_dir", "notebook_dir"} & self.config.ServerApp.keys()
            if not has_own_root or not course.is_relative_to(root):
                root = course
                self.root_dir = str(root)
                self.preferred_dir = str(root)
                self.config.FileContentsManager.update(root_dir=str(root), preferred_dir="")
            page = quote(start.relative_to(root).as_posix())
            self.default_url = url_path_join(self.base_url, "lab/tree", page)
            self.tornado_settings = UPLOADS | self.tornado_settings
            super().init_configurables()

    LabApp.serverapp_class = CourseServer
    with TemporaryDirectory() as settings:
        _menus_in(language, Path(settings))
        LabApp.launch_instance(options)


def _menus_in(language: str, folder: Path) -> None:
    """Make it the menus' default for this start, so that the user's own choice still wins."""
    packs = [pack for pack in get_language_packs()[0] if pack.split("_")[0] == language]
    if packs and language != "en":
        default = {"@jupyterlab/translation-extension:plugin": {"locale": packs[0]}}
        overrides = folder / "labconfig" / "default_setting_overrides.json"
        overrides.parent.mkdir()
        overrides.write_text(json.dumps(default))
        places = [str(folder), os.environ.get("JUPYTER_CONFIG_PATH")]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, places))
