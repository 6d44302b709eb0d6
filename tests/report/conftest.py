import subprocess

import pytest

AWKWARD_TEXTS = {
    "terminal": b"a\x1b[2J\x1b]0;title\x07\r\n\xc2\x9b\xe2\x80\xaez",
    "bytes": b"caf\xe9 \xed\xa0\x80 \xc0\xaf \xef\xbf\xbe \xf0\x9f",
    "markup": b"]]></pre><script>x()</script><img src=x> \"' &amp; -->",
    "markdown": b"`` **b** _i_ [l](http://x.example) ![i](y) <b>\n# h\n```\n| \\",
    "path": b"/a b/c#d?e%f:\xc3\xa9\\.yaml",
}


@pytest.fixture
def render(build):
    """Render the driver's made-up result. Decoding it shows that it is valid UTF-8."""

    def run(job, report_format, text=b"x", color=False, verbose=False):
        command = [build / "tests/driver_report", job, report_format, text, str(color + 2 * verbose)]
        return subprocess.run(command, capture_output=True, check=True).stdout.decode()

    return run


@pytest.fixture(params=AWKWARD_TEXTS)
def awkward(request):
    return AWKWARD_TEXTS[request.param]


@pytest.fixture(params=["verify", "lint"])
def job(request):
    return request.param
