"""Write notebooks for a test, and one that has all that Jupyter shows and all that it hides."""

import base64
import io

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

CONDA = {"name": "conda-env-ml-py", "display_name": "Python [ml]", "language": "python"}
MATHS = r"""## Formulas

$\newcommand{\R}{\mathbf{Q}} \newcommand\loss[1]{\ell(#1)} \DeclareMathOperator{\sgn}{signum}$
Later, $x \in \R$ has $\loss{x}$ and $\sgn x$, $\mbox{boxed words}$, as \$5 and \\$6 show.

\begin{align}
a &= b \label{first} \\
c &= d \label{second}
\end{align}

So \eqref{second} holds for $\ww$ and $\text{n_trees}$.

\begin{eqnarray}
u &=& v
\end{eqnarray}

| Given | Norm |
|--|--|
| $P(y|x)$ | $\|w\|$ |

<div align="center">$p<q$</div>
"""
FILES = """## Files

![](图1.png) ![](my%20figure.png) <img src="图1.png" width="9"> ![](attachment:贴图.png)

[titled](notes.txt "A title"), <a href="my%20reading.txt">in HTML</a> and [by name][r].

[r]: 阅读.txt
"""
OUTPUTS = [
    "from IPython.display import Image, JSON, Latex, Markdown, Math, SVG, display",
    r"display(Markdown('**bold words** and $\\loss{m}$'), Math(r'\frac{7}{9}'))",
    """SVG('<svg xmlns="http://www.w3.org/2000/svg" width="33" height="9">'
    '<rect width="33" height="9"/></svg>')""",
    "Image('photo.jpg')",
    """%config InlineBackend.figure_format = 'svg'
import matplotlib.pyplot as plt
plt.figure(figsize=(3, 2)).gca().plot([1, 2]);""",
    "import warnings\nwarnings.warn('a war' + 'ning')\nprint('\\x1b[31mred\\x1b[0m words')",
    "import pandas as pd\npd.DataFrame([[1234.5] * 16]).add_prefix('column_')",
    "import ipywidgets\nipywidgets.IntSlider()",
]


def picture(kind="png"):
    """Return the bytes of a picture that is 24 pixels wide."""
    content = io.BytesIO()
    Image.new("RGB", (24, 16), "teal").save(content, kind)
    return content.getvalue()


def text(source, *tags, slide=None):
    return new_markdown_cell(source, metadata=_about(tags, slide))


def code(source, *tags, slide=None, stored=None):
    outputs = [new_output("stream", text=stored)] if stored else []
    return new_code_cell(source, metadata=_about(tags, slide), outputs=outputs)


def _about(tags, slide):
    return {"tags": list(tags)} | ({"slideshow": {"slide_type": slide}} if slide else {})


def write(path, *cells, **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), path)
    return path


def write_with_everything(path):
    files = text(FILES)
    files.attachments = {"贴图.png": {"image/png": base64.b64encode(picture()).decode()}}
    write(
        path,
        text(r"$\newcommand{\ww}{W}$ $\def\unused{secret-macro}$", slide="skip"),
        text("# Mine"),
        text(MATHS),
        files,
        text("## Outputs"),
        *(code(source, slide="slide") for source in OUTPUTS),
        code("1 / 0", "raises-exception"),
        code("1 + 1", "skip-execution", stored="secret-stored"),
        code("import math\nanswer = 'secret-code'", "remove-cell"),
        code("print(math.factorial(6))"),
        text("secret-removed", "remove_cell"),
        text("secret-input", "remove-input"),
        code("print('secret-private')", "private"),
        text("secret-skipped", slide="skip"),
        kernelspec=CONDA,
    )
    for name in ("图1.png", "my figure.png"):
        (path.parent / name).write_bytes(picture())
    (path.parent / "photo.jpg").write_bytes(picture("jpeg"))
    for name in ("notes.txt", "my reading.txt", "阅读.txt"):
        (path.parent / name).write_text("to read")
    return path
