"""The vector kernels run only on a processor that has all that they are compiled with."""

import platform
import shutil

import pytest
from service import BUILD, Service


@pytest.mark.parametrize(
    ("processor", "kernels"),
    [("max", "avx2"), *((f"max,-{lacking}", "portable") for lacking in ("bmi1", "popcnt"))],
)
def test_kernels_follow_the_processor(tmp_path, processor, kernels):
    if platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"):
        pytest.skip("it needs qemu-x86_64, on such a processor")
    if b"san_init" in (BUILD / "gomokud").read_bytes():
        pytest.skip("the sanitizers do not run under qemu")
    program = tmp_path / "gomokud"
    program.write_text(f'#!/bin/sh\nexec qemu-x86_64 -cpu {processor} "{BUILD}/gomokud" "$@"\n')
    program.chmod(0o755)
    # The C library's own fast paths take BMI1 for granted.
    plain_libc = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-BMI2"}
    with Service(program=program, env=plain_libc) as service:
        assert service.get("/v1/info").json["kernels"] == kernels
        assert service.move(moves="h8i9", nodes=300)["move"]
