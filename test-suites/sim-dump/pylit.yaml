name: sim-dump
suffixes: [.test]
toolchain: sim
substitutions:
  "%compile": llc -O0 -filetype=obj %S/Inputs/first.ll
