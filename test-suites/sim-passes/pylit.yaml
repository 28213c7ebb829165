name: sim-passes
suffixes: [.ll]
toolchain: sim
