integer calc; print *, calc(8); end
