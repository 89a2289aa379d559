from office import cost


def greet():
    return "hello"
