worker: python -m bot run --require-token
