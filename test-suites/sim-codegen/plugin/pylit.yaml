name: sim-codegen-plugin
suffixes: [.ll]
toolchain: sim
plugins: [careless_target.py]
substitutions:
  "%{replace}": "%python -IS %S/../../Inputs/replace.py"
