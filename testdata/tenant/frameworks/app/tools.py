from .clients import connect

# A variable that is named after a model is not the model.
hero = connect()
hero.query(name="any")

if __name__ == "__main__":
    connect().execute("DELETE FROM hero")
