name: tools
suffixes: [.test]
