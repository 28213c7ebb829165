name: script
suffixes: [.test]
features: [fast, target=x86_64-linux]
substitutions:
  "%{greeting}": hello
