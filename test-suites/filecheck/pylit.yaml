name: filecheck
suffixes: [.test]
