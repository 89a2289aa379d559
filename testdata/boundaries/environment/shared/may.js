export const may = (user) => user.isRoot; // want: upper-identifier
