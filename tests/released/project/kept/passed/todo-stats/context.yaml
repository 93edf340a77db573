version: 1
finished: true
parameters:
  first: 'Book the train m9plixym'
  second: 'Pack the bag m9plixym'
  today: '2027-01-01'
  unique: 'm9plixym'
remembered: {}
