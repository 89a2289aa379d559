package office

const Cost = 4
