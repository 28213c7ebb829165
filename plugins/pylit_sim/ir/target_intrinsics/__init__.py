"""The intrinsics of single targets: a module for each, in the notation of `intrinsics_table`.

`scripts/record_target_intrinsics.py` writes them from the answers of LLVM 22. One that has a verifier rule of
its own, or a signature that the notation lacks, is left out, and so refused.
"""

RECORDED = ("aarch64", "amdgcn", "arm", "wasm", "x86")
