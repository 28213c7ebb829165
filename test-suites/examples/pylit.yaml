# The simulator stands in for llvm-as, opt, llc and llvm-dwarfdump, so these tests need no LLVM.
name: examples
suffixes: [.ll, .mir, .test]
toolchain: sim
