name: house-rules
suffixes: [.ll]
toolchain: sim
plugins: [house_rules.py]
