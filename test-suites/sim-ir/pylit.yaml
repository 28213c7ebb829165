name: sim-ir
suffixes: [.ll, .test]
toolchain: sim
