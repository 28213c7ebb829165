def update(test, result, lit_config):  # type: ignore
    return None
