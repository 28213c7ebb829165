name: sim-mir
suffixes: [.mir, .test]
toolchain: sim
substitutions:
  "%merge": llc -mtriple=amdgcn -run-pass=si-load-store-opt -o -
