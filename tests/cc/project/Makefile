CFLAGS = -O1 -g -Wall -MMD -MP
objects = main.o left/part.o right/part.o

program: $(objects)
	$(CC) -o $@ $(objects)

clean:
	rm -f program $(objects)

-include $(objects:.o=.d)
