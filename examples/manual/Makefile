listing: main.o list.o
	$(CC) main.o list.o -o listing
