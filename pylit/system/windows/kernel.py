"""The calls of the Windows API that the standard library lacks."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from ctypes.wintypes import BOOL, DWORD, HANDLE, LONG, LPCWSTR, LPVOID, UINT

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)


def _checked(name: str, result: type, *parameters: type) -> Callable[..., int]:
    """Each of these gives zero when it fails. That becomes an `OSError`."""
    function = _kernel32[name]
    function.restype, function.argtypes = result, parameters

    def call(*arguments: object) -> int:
        if not (value := function(*arguments)):
            raise ctypes.WinError(ctypes.get_last_error())
        return int(value)

    return call


AssignProcessToJobObject = _checked("AssignProcessToJobObject", BOOL, HANDLE, HANDLE)
CreateEvent = _checked("CreateEventW", HANDLE, LPVOID, BOOL, BOOL, LPCWSTR)
CreateJobObject = _checked("CreateJobObjectW", HANDLE, LPVOID, LPCWSTR)
SetEvent = _checked("SetEvent", BOOL, HANDLE)
SetInformationJobObject = _checked("SetInformationJobObject", BOOL, HANDLE, ctypes.c_int, LPVOID, DWORD)
TerminateJobObject = _checked("TerminateJobObject", BOOL, HANDLE, UINT)

NtResumeProcess = ctypes.WinDLL("ntdll").NtResumeProcess
NtResumeProcess.restype, NtResumeProcess.argtypes = LONG, (HANDLE,)


class JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that we leave at zero in groups."""

    CLASS = 9
    KILL_ON_JOB_CLOSE = 0x2000

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", DWORD),
        ("working_set_limits", ctypes.c_size_t * 2),
        ("process_limit", DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )
