"""What `DW_AT_language_name` and `DW_AT_language_version` mean together."""

from __future__ import annotations

from pylit_sim.dump.names import ENUMERATIONS

# The others go by the name of their constant.
_TITLES = {
    "Ada": "ISO Ada",
    "C": "C (K&R and ISO)",
    "C_plus_plus": "ISO C++",
    "C_sharp": "C#",
    "CPP_for_OpenCL": "C++ for OpenCL",
    "Cobol": "ISO Cobol",
    "Fortran": "ISO Fortran",
    "GLSL": "OpenGL Shading Language",
    "GLSL_ES": "OpenGL ES Shading Language",
    "HLSL": "High Level Shading Language",
    "Modula2": "Modula 2",
    "Modula3": "Modula 3",
    "ObjC": "Objective C",
    "ObjC_plus_plus": "Objective C++",
    "OpenCL_C": "OpenCL C",
    "OpenCL_CPP": "OpenCL C++",
    "Pascal": "ISO Pascal",
    "PLI": "ANSI PL/I",
    "RenderScript": "RenderScript Kernel Language",
    "UPC": "Unified Parallel C (UPC)",
}
# Each stands for the versions up to its own.
_EDITIONS = {
    "Ada": {1983: "Ada 83", 1995: "Ada 95", 2005: "Ada 2005", 2012: "Ada 2012"},
    "C": {0: _TITLES["C"], 198912: "C89", 199901: "C99", 201112: "C11", 201710: "C17"},
    "C_plus_plus": {
        0: _TITLES["C_plus_plus"],
        **{date: f"C++{str(date)[2:4]}" for date in (200310, 201103, 201402, 201703, 202002)},
        199711: "C++98",
    },
    "Cobol": {1974: "COBOL-74", 1985: "COBOL-85"},
    "Fortran": {
        1977: "FORTRAN 77",
        1990: "FORTRAN 90",
        1995: "Fortran 95",
        **{year: f"Fortran {year}" for year in (2003, 2008, 2018)},
    },
}


def edition(language: int, version: int) -> str:
    name = ENUMERATIONS["language_name"][1].get(language, "Unknown")
    editions = _EDITIONS.get(name, {})
    latest = min((each for each in editions if version <= each), default=None)
    return _TITLES.get(name, name) if latest is None else editions[latest]
