def money(n):
    return n
