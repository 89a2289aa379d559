def count(org_id, state):
    raise NotImplementedError
