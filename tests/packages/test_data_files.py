import pytest

from device.hosts.desktop.apps import library
from device.packages import image
from device.testing import Driver
from tests.samples import showing, write_app


@pytest.mark.parametrize("path", ["levels/1.txt", r"Levels\\1.TXT", "./levels/1.txt"])
def test_an_app_reads_its_own_file_from_its_folder_and_from_an_image(tmp_path, path):
    code = showing(f'Label(decode_text(self.files.read("{path}")))')
    folder = write_app(tmp_path / "app", code, files={"levels/1.txt": "\ufeffé\r\n#"})
    (tmp_path / "app.rom").write_bytes(image.pack(library.read_source(folder)))
    for source in folder, tmp_path / "app.rom":
        with Driver(source) as pda:
            pda.launch("tiny")
            assert pda.nodes("label")[0].value == "é\n#"
