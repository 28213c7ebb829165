name: shell
suffixes: [.test]
