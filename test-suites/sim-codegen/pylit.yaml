name: sim-codegen
suffixes: [.ll]
toolchain: sim
substitutions:
  "%object": llc -verify-machineinstrs -filetype=obj -o - %s
  "%{replace}": "%python -IS %S/../Inputs/replace.py"
