"""What messages say. Screens are drawn from views, and write nothing."""
