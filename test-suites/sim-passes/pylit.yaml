name: sim-passes
suffixes: [.ll]
toolchain: sim
substitutions:
  "%{replace}": "%python -IS %S/../Inputs/replace.py"
