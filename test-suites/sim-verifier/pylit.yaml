name: sim-verifier
suffixes: [.ll]
toolchain: sim
