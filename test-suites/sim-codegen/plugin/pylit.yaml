name: sim-codegen-plugin
suffixes: [.ll]
toolchain: sim
plugins: [careless_target.py]
