name: sim-ir
suffixes: [.ll, .test]
toolchain: sim
substitutions:
  "%{replace}": "%python -IS %S/../Inputs/replace.py"
