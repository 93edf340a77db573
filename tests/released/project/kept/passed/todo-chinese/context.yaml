version: 1
finished: true
parameters:
  title: '买牛奶 z3bqe6sz'
  today: '2027-01-01'
  unique: 'z3bqe6sz'
remembered: {}
