worker: python -m bot run --require-token
web: python -m bot run --require-token --if-public
